/** Hands a file to the browser to save. `name` may be any text. */
export function download(name: string, extension: string, content: BlobPart): void {
  const url = URL.createObjectURL(new Blob([content]));
  downloadFrom(name, extension, url);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

export function downloadFrom(name: string, extension: string, url: string): void {
  const link = document.createElement('a');
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['bakeoff'];
  link.href = url;
  link.download = `${words.join('-')}.${extension}`;
  link.click();
}
