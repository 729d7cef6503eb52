// @helper restSquared
/** The square of the component that a packed quaternion leaves out, in steps. */
function restSquared(steps: number[], bits: number): number {
  return steps.reduce((rest, step) => rest - step * step, 2 * ((1 << (bits - 1)) - 1) ** 2);
}

// @helper packRotation: restSquared
/** It is 2^62 for a quaternion that is far from unit length. In its integers, 2^24 is 1. */
function packRotation(parts: number[], bits: number): bigint {
  const sizes = parts.map((part) => Math.floor(Math.abs(Math.fround(part)) * 2 ** 24 + 0.5));
  const norm = sizes.reduce((sum, size) => sum + size * size, 0);
  if (!(Math.abs(norm - 2 ** 48) <= 2 ** 44)) return 1n << 62n;
  const largest = sizes.indexOf(Math.max(...sizes));
  const root = Math.floor(Math.sqrt(Math.floor(norm / 2)));
  const most = (1 << (bits - 1)) - 1;
  const steps = sizes.map((size) => Math.min(Math.floor((2 * size * most + root) / (2 * root)), most));
  steps[largest] = 0;
  // Rounding may have left another component the largest.
  for (;;) {
    const size = Math.max(...steps);
    const lead = restSquared(steps, bits) - size * size;
    if (lead > size || (lead === 0 && largest < steps.indexOf(size))) break;
    steps[steps.indexOf(size)] = size - 1;
  }
  let packed = 0n;
  for (let i = 3; i >= 0; i--) {
    const signed = BigInt(parts[i]! * parts[largest]! < 0 ? -steps[i]! : steps[i]!);
    if (i !== largest) packed = (packed << BigInt(bits)) | BigInt.asUintN(bits, signed);
  }
  return (packed << 2n) | BigInt(largest);
}

// @helper rotationSteps
function rotationSteps(packed: bigint, bits: number): number[] {
  const steps = [0, 1, 2].map((i) => Number(BigInt.asIntN(bits, packed >> BigInt(2 + i * bits))));
  steps.splice(Number(packed & 3n), 0, 0);
  return steps;
}

// @helper isRotation: restSquared, rotationSteps
function isRotation(packed: bigint, bits: number): boolean {
  return packed >> BigInt(2 + 3 * bits) === 0n && restSquared(rotationSteps(packed, bits), bits) >= 0;
}

// @helper rotationPart: restSquared, rotationSteps
function rotationPart(packed: bigint, bits: number, index: number): number {
  const steps = rotationSteps(packed, bits);
  const own = steps[index]!;
  const square = index === Number(packed & 3n) ? restSquared(steps, bits) : own * own;
  const ratio = Number((BigInt(square) << 48n) / BigInt(restSquared([], bits)));
  return ((own < 0 ? -1 : 1) * Math.floor(Math.sqrt(ratio))) / 2 ** 24;
}
