// Waits before another try. Its length is random, so that a whole class does not return at once.
export const pause = () => new Promise((resolve) => setTimeout(resolve, 500 + 1000 * Math.random()));

// A WebSocket to the class server that comes back by itself. It returns a function that sends.
export function connect(path, { onopen, onmessage, onclose }) {
  let socket;
  const open = () => {
    socket = new WebSocket(new URL(path, import.meta.url).href.replace(/^http/, "ws"));
    socket.onopen = onopen;
    socket.onmessage = ({ data }) => onmessage(data);
    socket.onclose = () => {
      onclose();
      pause().then(open);
    };
  };
  open();
  // A phone that slept or changed network may hold a dead socket and not know it.
  const renew = () => {
    if (socket.readyState !== WebSocket.OPEN) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
    open();
  };
  addEventListener("online", renew);
  document.addEventListener("visibilitychange", () => document.hidden || renew());
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
