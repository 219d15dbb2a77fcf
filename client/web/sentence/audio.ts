import type { Desk } from "./desk.ts";

const player = new Audio();
let stopTimer = 0;

/** Plays the sentence's stretch of its recording, or stops it. */
export async function togglePlaying(desk: Desk): Promise<void> {
  clearTimeout(stopTimer);
  if (!player.paused) return player.pause();
  const { audio } = desk.view ?? {};
  const address = audio && (await desk.host.addressOfAudio(audio.file));
  if (!audio) throw new Error("This sentence has no recording with times.");
  if (!address) throw new Error(`Put the recording beside the corpus to play it: ${audio.file}`);
  if (player.src !== address) player.src = address;
  player.currentTime = audio.startMs / 1000;
  await player.play();
  stopTimer = window.setTimeout(() => player.pause(), audio.endMs - audio.startMs);
}
