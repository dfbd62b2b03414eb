/** A float or a double as Java writes it, from its bits as a signed whole number. */
export function floatingText(bits: string, isFloat: boolean): string {
  const [value] = isFloat
    ? new Float32Array(Int32Array.of(Number(BigInt.asIntN(32, BigInt(bits)))).buffer)
    : new Float64Array(BigInt64Array.of(BigInt(bits)).buffer);
  if (!Number.isFinite(value) || value === 0) {
    return value === 0 ? `${Object.is(value, -0) ? "-" : ""}0.0` : String(value);
  }
  let shortest = value;
  for (let digits = 9; isFloat && digits > 0; digits--) {
    const rounded = Number(value.toPrecision(digits));
    shortest = Math.fround(rounded) === value ? rounded : shortest;
  }
  const isPlain = Math.abs(shortest) >= 1e-3 && Math.abs(shortest) < 1e7;
  const [mantissa, exponent] = (isPlain ? String(shortest) : shortest.toExponential()).split("e");
  return `${mantissa}${mantissa.includes(".") ? "" : ".0"}${isPlain ? "" : `E${Number(exponent)}`}`;
}
