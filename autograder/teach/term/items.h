// What a lab gives points for: its exercises, and after them its written questions.
#ifndef TERM_ITEMS_H
#define TERM_ITEMS_H

#include "base/sheet.h"
#include "lab_rules.h"

typedef struct {
    const char *name;
    double most; // with SPEED=off, for correct and safe alone
    bool bonus;
} Item;
typedef ARRAY_OF(Item) Items;

Items items_of(const LabSetup *setup);

// The place of the item, which may also be called by its file's name; or items.count.
size_t item_named(Items items, const char *name);

// The row's `points` cell: a number from 0 to the item's most, or `full`. Dies on anything else.
double points_for(const Item *item, const Sheet *sheet, List row);

// Dies on a row such as `a,hello,3,5`, where a decimal comma has made the 5 a reason or a comment.
void refuse_split_number(const Sheet *sheet, List row);

#endif
