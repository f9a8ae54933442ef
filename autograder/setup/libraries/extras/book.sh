# shellcheck shell=bash
# The extra for `make book`: a Markdown renderer, and Prism, which highlights code in the browser.
# A set is laid out like /usr, so that site/site.c reads both alike.

PRISM=share/nodejs/prismjs/components

extra_packages() {
    with_libraries cmark-gfm
    echo node-prismjs
}

lay_out_extra() {
    keep_program "$1" "$2" cmark-gfm
    install -D -m 644 -t "$2/$PRISM" "$1/usr/$PRISM"/prism-{core,clike,c,cpp,bash,ini,json}.js
    install -D -m 644 {"$1/usr","$2"}/share/doc/node-prismjs/copyright
}

extra_works() {
    "${1:-/usr}/bin/cmark-gfm" --version && ls "${1:-/usr}/$PRISM/prism-core.js"
}
