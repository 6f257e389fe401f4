// What this browser remembers: a name, the mute, the last options, and the token of each seat.

const PREFIX = "fadestone.1.";
const unsaved = new Map(); // where storage is forbidden or full, memory lasts as long as the page

export function recall(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
  }
}

export function forget(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Then it was never stored.
  }
}
