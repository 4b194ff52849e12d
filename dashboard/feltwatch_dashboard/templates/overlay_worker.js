// OBS never retries a page that failed to load. While Feltwatch is not running, this gives it a blank one that does.
const WAITING = '<!doctype html><title>Waiting for Feltwatch</title><meta http-equiv="refresh" content="1">';

addEventListener("fetch", (event) => {
  const waiting = () => new Response(WAITING, { headers: { "Content-Type": "text/html" } });
  if (event.request.mode === "navigate") event.respondWith(fetch(event.request).catch(waiting));
});
