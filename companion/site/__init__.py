"""The web app that runs on a tablet alone: what builds it, and what runs inside its workers.

- `build`, `contents`, `python`, `runtimes` and `patches` write the site. It carries only the modules that the workers
  import, compiled ahead. Every browser gets the same patched scripts. A patch that no longer applies fails the build.
- The page is that of `companion.web`, with `static/page/link.js` in place of its transport.
- `tablet` runs the table and the presenter in one worker, which takes a frame only once the last is answered.
- `questions` runs the question model in a second Python, so that no question holds up a frame.
- `cv2_stand_in` is what the core uses of `cv2`, over OpenCV.js. Networks run in ONNX Runtime, since OpenCV.js has no
  vector instructions. It has no `goodFeaturesToTrack`, `phaseCorrelate` or image files either. A test compares each
  function with the real one, and names any that is missing.
- `pixels.wat` makes the three passes over every frame, for which OpenCV.js is too slow. `scripts/frames.js` copies each
  frame into one buffer where the browser can. Elsewhere, as in Safari, it draws on a canvas.
- NumPy there has no BLAS, and its `intp` has 32 bits. It is a release candidate, the only build for this Python.
- `static/scripts/offline.js` and the service worker keep each file under its hash. `storage.js` keeps the data folder
  in IndexedDB in blocks of 4 KB, and writes only those that change.
"""


class SiteError(Exception):
    """The site can't be written. The message says why, and what to do."""
