/**
 * Frees a large buffer now, rather than at the next collection, which a busy worker may not reach for minutes.
 * A buffer that came in a message is also held by the browser, and only sending it on lets go of that.
 */
export function freeNow({ buffer }: Uint8Array<ArrayBuffer>): void {
  if (buffer.byteLength < 1e6) return;
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]);
  port1.close();
}
