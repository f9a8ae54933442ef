// What code that simcc -traced has marked calls (compiler/statements.c). Nothing here is watched,
// so showing a variable is no access.
#pragma once

#include "language.hpp"

namespace simulator {

// Lasts as long as a call of a device function.
struct Call {
    int caller;
    SIMULATOR_UNWATCHED Call() : caller(simulator_enter_function()) {}
    SIMULATOR_UNWATCHED ~Call() {
        simulator_leave_function(caller);
    }
};

// The numbers that a type is made of. Those of an unknown type have 0 bytes.
template <class T, class = void> struct numbers_in {
    static constexpr simulator_type type = SIMULATOR_UNSIGNED;
    static constexpr unsigned bytes = 0, columns = 0;
};
#define SIMULATOR_NUMBER(T)                                                                        \
    template <> struct numbers_in<T> {                                                             \
        static constexpr simulator_type type = type_of<T>;                                         \
        static constexpr unsigned bytes = sizeof(T), columns = 0;                                  \
    };
SIMULATOR_NUMBER(bool)
SIMULATOR_NUMBER(char)
SIMULATOR_NUMBER(signed char)
SIMULATOR_NUMBER(unsigned char)
SIMULATOR_NUMBER(short)
SIMULATOR_NUMBER(unsigned short)
SIMULATOR_NUMBER(int)
SIMULATOR_NUMBER(unsigned)
SIMULATOR_NUMBER(long)
SIMULATOR_NUMBER(unsigned long)
SIMULATOR_NUMBER(long long)
SIMULATOR_NUMBER(unsigned long long)
SIMULATOR_NUMBER(float)
SIMULATOR_NUMBER(double)

template <class T> struct bare : same<T> {};
template <class T> struct bare<const T> : same<T> {};
template <class T> struct bare<volatile T> : same<T> {};
template <class T> struct bare<const volatile T> : same<T> {};
template <class T> using numbers_of = numbers_in<typename bare<T>::type>;

// float4 and its kin.
template <class T>
struct numbers_in<T, decltype((void)sizeof(T::x))> : numbers_of<decltype(T::x)> {};

template <class T, size_t length> struct numbers_in<T[length]> : numbers_of<T> {
    static constexpr unsigned columns =
        numbers_of<T>::bytes ? sizeof(T[length]) / numbers_of<T>::bytes : 0;
};

template <class T> SIMULATOR_HELPER void show_memory(const char *name, T *start) {
    simulator_show_memory(name, (const void *)start, numbers_of<T>::type, numbers_of<T>::bytes,
                          numbers_of<T>::columns);
}

// The first of these that suits the variable is chosen: 0 is an int, and only converts to a long.
template <class T>
SIMULATOR_HELPER auto show_as(const char *name, T &pointer, int)
    -> decltype(show_memory(name, +pointer), (void)sizeof *pointer) {
    show_memory(name, +pointer);
}
template <class T> SIMULATOR_HELPER void show_as(const char *name, T &variable, long) {
    if constexpr (numbers_of<T>::bytes != 0 && !__is_class(T) && !__is_union(T)) {
        simulator_show_number(name, (const void *)&variable, numbers_of<T>::type, sizeof(T));
    }
}

template <class T> SIMULATOR_HELPER void show(const char *name, T &&variable) {
    show_as(name, variable, 0);
}

} // namespace simulator
