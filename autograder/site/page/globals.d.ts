// What the book's scripts get from the two that `make book` puts beside them.

interface Section {
    address: string;
    page: string;
    heading: string;
    words: string;
    isLesson: boolean;
}
declare const SEARCH_INDEX: Section[];

declare const Prism: {
    languages: Record<string, object> & {
        extend(language: string, changes: object): object;
        insertBefore(language: string, before: string, additions: object): object;
    };
    highlightAll(): void;
};
