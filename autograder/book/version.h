// The release that this workbook is, as people say it. workbook_version (grade/driver.h) is a
// digest, which also tells apart two copies of one release that someone has edited.
#ifndef BOOK_VERSION_H
#define BOOK_VERSION_H

// As in "1.1". Files that name no release were written by 1.0.
const char *release_version(void);

#endif
