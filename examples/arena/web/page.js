import { encodeReport, newCreatureReplica } from "./arena.js";
const SIGHT = 80;
const TEAM_COLORS = ["#ffb347", "#5aa9e6", "#7bd389"];
export const replica = newCreatureReplica();
const socket = new WebSocket(`ws://${location.host}/socket`);
const canvas = document.querySelector("canvas");
const recentSizes = [];
function show(id, number) {
    document.getElementById(id).textContent = number.toFixed(0);
}
function setting(id) {
    const value = document.querySelector(`#${id}`).valueAsNumber;
    show(`${id}-shown`, value);
    return value;
}
function draw() {
    const pen = canvas.getContext("2d");
    const [middle, zoom] = [canvas.width / 2, canvas.width / 2 / (SIGHT + 3)];
    pen.reset();
    pen.fillStyle = "#1f2630";
    pen.arc(middle, middle, middle, 0, 2 * Math.PI);
    pen.fill();
    for (const [, { team, at, heading }] of replica) {
        pen.setTransform(1, 0, 0, 1, middle + at[0] * zoom, middle + at[1] * zoom);
        pen.rotate(heading * 2 * Math.PI);
        pen.fillStyle = TEAM_COLORS[team] ?? "white";
        pen.fill(new Path2D("M 7 0 L -5 4 L -5 -4 Z"));
    }
    show("count", replica.size);
    show("bytes", recentSizes.reduce((sum, size) => sum + size) / recentSizes.length);
}
socket.binaryType = "arraybuffer";
socket.addEventListener("message", ({ data }) => {
    if (recentSizes.push(data.byteLength) > 30)
        recentSizes.shift();
    const isLost = () => Math.random() * 100 < setting("loss");
    if (isLost())
        return;
    const applied = replica.receive(new Uint8Array(data));
    if (applied.kind === "Invalid")
        throw applied.error;
    const report = { ack: { bytes: Array.from(replica.ack()) }, budget: setting("budget") };
    if (!isLost())
        socket.send(encodeReport(report));
    draw();
});
