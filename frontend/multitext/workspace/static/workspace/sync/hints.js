import { backoff } from "./backoff.js";

/**
 * Listen to the organization's hints, for as long as the page lives.
 *
 * Opening and closing count as hints too: some may have been missed, or the line may be down.
 * Where a proxy blocks sockets, that makes the page poll.
 * @param {string} path
 * @param {(hint: "work" | "team" | "opened" | "closed") => void} onHint
 * @param {number} failures
 */
export function listenForHints(path, onHint, failures = 0) {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + path);
  socket.onopen = () => {
    failures = 0;
    onHint("opened");
  };
  socket.onmessage = ({ data }) => onHint(JSON.parse(data).hint);
  socket.onclose = () => {
    onHint("closed");
    setTimeout(() => listenForHints(path, onHint, failures + 1), backoff(failures));
  };
}
