// Starts the page, or says why this browser can't run it. In old syntax, so that any browser gets as far as saying so.

(function () {
  /** The smallest module with a vector instruction. */
  var VECTORS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

  function say(text) {
    document.getElementById("door-text").textContent = text;
  }

  function hasModuleWorkers() {
    var asked = false;
    var options = {
      get type() {
        asked = true;
        throw new Error("No worker is wanted yet.");
      },
    };
    try {
      new Worker("scripts/check.js", options).terminate();
    } catch (error) {
      // Thrown on purpose, above.
    }
    return asked;
  }

  function isRecent() {
    var wasm = window.WebAssembly;
    return wasm && wasm.Tag && wasm.validate(new Uint8Array(VECTORS)) && navigator.locks && hasModuleWorkers();
  }

  if (window.isSecureContext === false || location.protocol === "file:") {
    say("The camera works only at an address that starts with https://. Open the app there.");
  } else if (!isRecent()) {
    say(
      "This browser is too old for the app, or has WebAssembly switched off, as in Lockdown Mode. It needs iPadOS or " +
        "Safari 16.4, Chrome 112, Firefox 114, or newer. Games that are stored here stay as they are."
    );
  } else {
    // A tablet has no console. Once the app runs, the door is hidden.
    var failed = function (event) {
      say("The app can't start (" + (event.message || event.reason) + "). Stored games are safe.");
    };
    addEventListener("error", failed);
    addEventListener("unhandledrejection", failed);
    var script = document.createElement("script");
    script.type = "module";
    script.src = "page/main.js";
    script.onerror = function () {
      say("The app could not be downloaded. Check the network, and load the page again.");
    };
    document.head.appendChild(script);
  }
})();
