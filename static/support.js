// Says at once that a browser is too old. So it is written as the oldest can read it, and runs first.
(function () {
  var root = document.documentElement;
  // A module whose one function is `try ... end`: Pyodide needs WebAssembly's exceptions.
  var probe = "\0asm\x01\0\0\0\x01\x04\x01`\0\0\x03\x02\x01\0\n\x08\x01\x06\0\x06@\x19\x0b\x0b";

  function tooOld(why) {
    root.setAttribute("data-too-old", why);
  }

  try {
    var bytes = new Uint8Array(probe.length);
    for (var n = 0; n < probe.length; n++) bytes[n] = probe.charCodeAt(n);
    var styles = CSS.supports("selector(&)") && CSS.supports("selector(:has(a))");
    if (!styles || !WebAssembly.validate(bytes)) tooOld("features");
  } catch (_) {
    tooOld("features");
  }

  window.addEventListener("error", function (event) {
    // A script that was cut short looks the same, so this kind is offered a repair.
    var ours = /(start|boot)\.js$/.test(event.filename);
    if (ours && event.error instanceof SyntaxError) tooOld("syntax");
  });
})();
