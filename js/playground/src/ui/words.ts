/** Numbers as a reader wants them. */

export function rounded(value: number, digits = 3): string {
  return Number(value.toPrecision(digits)).toLocaleString("en", { maximumFractionDigits: 6 });
}

export function length(metres: number): string {
  if (metres >= 10) return `${rounded(metres)} m`;
  const centimetres = metres * 100;
  return `${centimetres.toFixed(centimetres < 9.95 ? 1 : 0)} cm`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}
