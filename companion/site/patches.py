"""What is changed in the runtimes' scripts so that they start on an iPad. None of them has an option for it."""

import re
from collections.abc import Mapping

from companion.site import SiteError

#: The script, a pattern that it must hold exactly once, and what takes its place. Every browser gets the same.
PATCHES = (
    # wasm-gc crashes the tab on iPadOS 18 (WebKit 293113). Pyodide has two small modules of it, and does without each
    # where it doesn't compile, as in an older browser.
    ("runtime/pyodide.asm.js", rb'(?<=hexStringToUTF8Array\(")0061736d\w+', b""),
    ("runtime/pyodide.js", rb'(?<=\(")AGFzbQ[\w+/=]+', b""),
    # Every call of a C function then passes through JavaScript, where the mirror is quicker than the table itself.
    ("runtime/pyodide.asm.js", rb"wasmTable\.get(?=\(func\)\(arg1,)", b"getWasmTableEntry"),
    # Pyodide only logs that Python's binary didn't load, as for want of memory, and then waits for ever.
    ("runtime/pyodide.js", rb'console\.warn\("wasm instantiation failed!"\),console\.warn', b"reportError"),
    # Shared memory is reserved whole, and iPadOS often refuses 4 GB (onnxruntime 22086). These pages make 512 MB.
    ("runtime/onnxruntime.js", rb"maximum:65536(?=,shared:)", b"maximum:8192"),
)


def patched(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The scripts among `files` that have patches."""
    scripts = {path: files[path] for path, _, _ in PATCHES}
    for path, pattern, replacement in PATCHES:
        scripts[path], count = re.subn(pattern, replacement, scripts[path])
        if count != 1:
            raise SiteError(f"a patch no longer applies: {path} holds {pattern.decode()} {count} times, not once")
    return scripts
