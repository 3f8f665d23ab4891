import type { Schemas } from "@/api/client";
import { formatMoment } from "@/ui/format";
import { RelativeTime } from "@/ui/Time";
import { Tag } from "@/ui/Verdict";
import { Item, RemoveButton } from "./parts";

interface Props {
  token: Schemas["Token"];
  /** What it reaches. */
  scope: string;
  onRevoke: () => void;
}

export function TokenItem({ token: { name, expires_at, used_at }, scope, onRevoke }: Props) {
  const expired = expires_at !== undefined && expires_at <= Date.now();
  const text = (
    <>
      {scope} ·{" "}
      {used_at ? (
        <>
          Used <RelativeTime at={used_at} />
        </>
      ) : (
        "Never used"
      )}
      {expires_at && !expired && ` · Expires ${formatMoment(expires_at)}`}
    </>
  );
  return (
    <Item title={name} tags={expired && <Tag tone="blocked">Expired</Tag>} text={text}>
      <RemoveButton
        verb="Revoke"
        name={name}
        text="Whatever uses this token is shut out at once."
        onConfirm={onRevoke}
      />
    </Item>
  );
}
