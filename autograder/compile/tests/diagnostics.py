"""Opens files in clangd as an editor does, and prints each error and warning that it gives.

Usage: diagnostics.py CLANGD FILE...
"""

import json
import subprocess
import sys
from pathlib import Path

server = subprocess.Popen(
    [sys.argv[1], "--background-index=false", "--pch-storage=memory", "--log=error"],
    stdin=subprocess.PIPE,
    stdout=subprocess.PIPE,
)


def send(method, params, **more):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().split(b":")[1])
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


send("initialize", {"rootUri": Path.cwd().as_uri(), "capabilities": {}}, id=1)
receive()
for name in sys.argv[2:]:
    document = {"uri": Path(name).resolve().as_uri(), "languageId": "", "version": 1}
    send("textDocument/didOpen", {"textDocument": {**document, "text": Path(name).read_text()}})
    # Only the answer to an opened file has a version.
    while "version" not in (params := receive().get("params", {})):
        pass
    for found in params["diagnostics"]:
        print(f"{name}:{found['range']['start']['line'] + 1}: {found['message']}")
    send("textDocument/didClose", {"textDocument": document})
print(f"read {len(sys.argv) - 2} files")
server.kill()
