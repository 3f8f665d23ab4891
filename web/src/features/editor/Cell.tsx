// biome-ignore-all lint/suspicious/noArrayIndexKey: the pieces of a text have only their places
import { KeyRound } from "lucide-react";
import { type ComponentProps, type KeyboardEvent, use, useEffect, useId, useRef, useState } from "react";
import { flushSync } from "react-dom";
import classes from "./grid.module.css";
import { type Offer, Offers, openPlaceholder, placeholder } from "./placeholders";

interface Props extends Omit<ComponentProps<"textarea">, "onChange"> {
  value: string;
  onChange: (value: string) => void;
  /** Whether << offers placeholders. */
  completes?: boolean;
}

/** A text that grows with what is typed. A copy behind it gives it its height, and marks its placeholders. */
export function Cell({ value, onChange, completes, onKeyDown, ...rest }: Props) {
  const id = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState<number>();
  const [chosen, setChosen] = useState(0);
  const open = completes && caret !== undefined ? openPlaceholder(value, caret) : undefined;
  // Only the cell that is completing follows the offers.
  const matches = open
    ? use(Offers).filter(({ name }) => name.toLowerCase().includes(open.typed.trim().toLowerCase()))
    : [];
  const active = Math.min(chosen, matches.length - 1);
  const activeId = active >= 0 ? `${id}-${active}` : undefined;
  useEffect(
    () => void (activeId && document.getElementById(activeId)?.scrollIntoView({ block: "nearest" })),
    [activeId],
  );

  function pick({ name }: Offer) {
    if (!open) return;
    const upToCaret = `${value.slice(0, open.start)}<<${name}>>`;
    flushSync(() => {
      setCaret(undefined);
      onChange(upToCaret + value.slice(open.end));
    });
    input.current?.setSelectionRange(upToCaret.length, upToCaret.length);
  }

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    const offer = matches[active];
    if (!offer) return onKeyDown?.(event);
    if (event.key === "ArrowDown") setChosen((active + 1) % matches.length);
    else if (event.key === "ArrowUp") setChosen((active || matches.length) - 1);
    else if (event.key === "Enter" || event.key === "Tab") pick(offer);
    else if (event.key === "Escape") setCaret(undefined);
    else return;
    event.preventDefault();
  }

  return (
    <div className={classes.text}>
      <div aria-hidden className={classes.copy}>
        {(completes ? value.split(placeholder) : [value]).map((piece, i) =>
          i % 2 ? <mark key={i}>{piece}</mark> : piece,
        )}{" "}
      </div>
      <textarea
        {...rest}
        ref={input}
        rows={1}
        value={value}
        aria-autocomplete={completes ? "list" : undefined}
        aria-controls={activeId && id}
        aria-activedescendant={activeId}
        onChange={({ target }) => {
          onChange(target.value);
          setCaret(target.selectionStart);
          setChosen(0);
        }}
        onSelect={({ currentTarget }) => setCaret((now) => (now === currentTarget.selectionStart ? now : undefined))}
        onBlur={() => setCaret(undefined)}
        onKeyDown={handleKey}
      />
      {activeId && (
        <div
          id={id}
          role="listbox"
          aria-label="Placeholders"
          tabIndex={0}
          className={classes.offers}
          onMouseDown={(event) => event.preventDefault()}
        >
          {matches.map((offer, i) => (
            // biome-ignore lint/a11y: the text keeps the focus, and takes the keys
            <div
              key={offer.name}
              id={`${id}-${i}`}
              role="option"
              aria-selected={i === active}
              onClick={() => pick(offer)}
            >
              <b>{offer.name}</b>
              <span>{offer.example}</span>
              {offer.kind === "Credential" && <KeyRound size={12} />}
              {offer.kind}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
