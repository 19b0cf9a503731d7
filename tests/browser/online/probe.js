// Runs in every page, so that a test can give the beats that count its time, and see its calls.
{
  const { setInterval: start, clearInterval: stop, WebSocket: Socket } = window;
  const beats = new Map();
  Object.assign(window, { isBeating: true, brokerCalls: 0, brokerMessages: 0, logins: null });
  window.beat = () => beats.forEach((action) => action());

  window.setInterval = (action, ms, ...rest) => {
    // In a notebook, only the widget's code comes from a blob.
    const isBeat = ms === 2000 && (!window.jupyterapp || new Error().stack.includes("blob:"));
    const id = start(isBeat ? () => window.isBeating && action() : action, ms, ...rest);
    if (isBeat) beats.set(id, action);
    return id;
  };
  window.clearInterval = (id) => {
    beats.delete(id);
    stop(id);
  };

  window.WebSocket = class extends Socket {
    constructor(url, ...rest) {
      super(url, ...rest);
      if (!String(url).includes("/peerjs?")) return;
      window.brokerCalls++;
      this.addEventListener("message", () => window.brokerMessages++);
    }
  };

  // `logins` is set once the two browsers have heard of each other.
  const { setRemoteDescription } = RTCPeerConnection.prototype;
  RTCPeerConnection.prototype.setRemoteDescription = async function (...options) {
    await setRemoteDescription.apply(this, options);
    const { iceServers } = this.getConfiguration();
    window.logins = iceServers.map((each) => [each.username, each.credential]);
  };
}
