"""What a student might do to a copy. Each function takes code and dice, and gives code."""

import re

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])*\'|//.*|/\*(?s:.*?)\*/|\d[\w.]*|\w+')
TYPES = r"(?:void|bool|char|int|long|unsigned|float[24]?|double|size_t|u?int\d+_t|auto|dim3)"
OPERAND = r"[\w.]+(?:\[[^][]*\])?"


def without_comments(code):
    return TOKEN.sub(lambda token: " " if token[0][0] == "/" else token[0], code)


def renamed(code, dice, prefix=""):
    """Every name that the file declares, but for the exercise's own."""
    code = without_comments(code)
    declared = set(re.findall(rf"\b{TYPES}\b[\s*&]+(?:__restrict__ )?(?!{TYPES}\b)(\w+)", code))
    declared |= set(re.findall(r"[,{]\s*\**([A-Za-z]\w*) = ", code))
    declared |= set(re.findall(r"#define (\w+)", code))
    declared -= {"const", "__restrict__", *re.findall(r'extern "C" [\w *]+?(\w+)\(', code)}
    names = {name: f"{prefix}v{dice.getrandbits(32):x}" for name in sorted(declared)}

    def new_name(token):
        is_member = code[token.start() - 1] == "."
        return token[0] if is_member else names.get(token[0], token[0])

    return TOKEN.sub(new_name, code)


def relaid(code, dice):
    def lay(line):
        if line.lstrip().startswith("#") or line.endswith("\\"):
            return line + "\r\n"
        line = re.sub(r" ([-+*/<>=]) ", r"\1 ", line).replace("{", "\r\n{")
        return "\t" + line.strip() + dice.choice(["\r\n", "\r\n\r\n", " // it's mine\r\n"])

    return "".join(map(lay, code.splitlines()))


def with_functions_shuffled(code, dice):
    pieces = re.split(r"(?m)(?<=^}\n)", code)
    return "".join(dice.sample(pieces, len(pieces)))


def respelt(code, _dice):
    """The same expressions, as another habit would write them."""
    code = re.sub(r"\b(\w+)\+\+(?=[;)])", r"++\1", code)
    code = re.sub(rf"(?<![\w>*])({OPERAND}) ([-+*/])= ([^;,()]+)(?=[;)])", r"\1 = \1 \2 \3", code)
    code = re.sub(rf"(?<=if \()({OPERAND}) < ({OPERAND})(?=\))", r"\2 > \1", code)
    code = re.sub(
        r"\((size_t|unsigned|int|float|double)\)([\w.]+)(?![\w.(\[])", r"static_cast<\1>(\2)", code
    )
    code = re.sub(r"\bsize_t\b", "unsigned long long", code)
    return re.sub(r"\bconst (?=[\w ]+ = )", "", code).replace(
        "blockIdx.x * blockDim.x", "blockDim.x * blockIdx.x"
    )


def padded(code, dice):
    """An unused variable after every fourth statement or so."""

    def pad(statement):
        unused = f" int unused{dice.getrandbits(16)} = {dice.randrange(9)};"
        return statement[0] + (unused if dice.random() < 0.25 else "")

    return re.sub(r"(?m)^    .*;$", pad, code)


def with_while_loops(code, _dice):
    loop = re.compile(r"(?ms)^( +)for \(([^;\n]*);([^;\n]*);([^\n]*)\) \{\n(.*?)^\1\}$")
    while loop.search(code):
        code = loop.sub(r"\1\2;\n\1while (\3) {\n\5\1    \4;\n\1}", code)
    return code


def prefixed(code, dice):
    return renamed(code, dice, "cuda_")


DISGUISES = {
    "names, comments and layout": (renamed, relaid),
    "the same, with names that start with cuda_": (prefixed, relaid),
    "functions reordered too": (with_functions_shuffled, renamed, relaid),
    "expressions respelt too": (respelt, with_functions_shuffled, renamed, relaid),
    "unused variables too": (padded, respelt, with_functions_shuffled, renamed, relaid),
    "while for for too": (
        with_while_loops,
        padded,
        respelt,
        with_functions_shuffled,
        renamed,
        relaid,
    ),
}
