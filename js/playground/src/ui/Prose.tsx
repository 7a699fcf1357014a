/** A name or a key. A long one is cut short, so that what follows it stays in view. */
export function Name({ text }: { text: string }) {
  return text.length > 24 ? (
    <code class="long" title={text}>
      {text}
    </code>
  ) : (
    <code>{text}</code>
  );
}

/** The library's texts put names and keys between backticks. */
export function Prose({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <Name key={index} text={part} /> : part))}</>
  );
}
