// What the page asks of the device: a download, a sound, and a screen that stays on.

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {AudioContext | undefined} Safari lets it play only if a tap started it. */
let sound;
const unlock = () => (sound ??= new AudioContext()).resume().then(() => sound?.suspend());
for (const kind of ["click", "touchend"]) addEventListener(kind, unlock, { once: true });

export function ring() {
  navigator.vibrate?.(150);
  if (!sound) return;
  sound.resume();
  const [tone, volume] = [new OscillatorNode(sound, { frequency: 660 }), new GainNode(sound)];
  volume.gain.setValueAtTime(0.2, sound.currentTime).setTargetAtTime(0, sound.currentTime, 0.1);
  tone.connect(volume).connect(sound.destination);
  tone.onended = () => sound?.suspend();
  tone.start();
  tone.stop(sound.currentTime + 0.6);
}

// Plain HTTP has no Wake Lock. There a silent video, which a tap must start, does the same.
const video = /** @type {HTMLVideoElement} */ (document.getElementById("awake"));
let mustStayAwake = false;
/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

export function keepAwake(wanted = mustStayAwake) {
  mustStayAwake = wanted;
  if (!wanted || document.hidden) {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
    video.pause();
  } else if (navigator.wakeLock) wakeLock ??= navigator.wakeLock.request().catch(() => (wakeLock = null));
  else if (video.paused) {
    video.src ||= video.dataset.src ?? "";
    video.play().catch(() => "The next tap tries again.");
  }
}
for (const kind of ["click", "touchend", "visibilitychange"]) document.addEventListener(kind, () => keepAwake());
// An iPhone lets the screen lock when a video ends, even one that loops.
video.addEventListener("timeupdate", () => video.currentTime > 1 && (video.currentTime = 0));
