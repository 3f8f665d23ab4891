import { Anchor, Code } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { fetchOrThrow } from "@/api/client";
import { Dialog } from "@/ui/Dialog";
import { Loaded } from "@/ui/states";
import { useFileUrl } from "./queries";

/** A link to the structure and text of the page that a note is about. It is only ever shown as text. */
export function PageSource({ path }: { path: string | undefined }) {
  const [open, dialog] = useDisclosure();
  if (!path) return null;
  return (
    <>
      <Anchor component="button" type="button" inherit onClick={dialog.open}>
        Page source
      </Anchor>
      {open && <SourceDialog path={path} onClose={dialog.close} />}
    </>
  );
}

function SourceDialog({ path, onClose }: { path: string; onClose: () => void }) {
  const url = useFileUrl()(path);
  const query = useQuery({ queryKey: [url], queryFn: async () => (await fetchOrThrow(new Request(url))).text() });
  return (
    <Dialog title="Page source" width={900} onClose={onClose}>
      <Loaded query={query}>
        {(text) => (
          <Code block tabIndex={0} mah="70vh">
            {text}
          </Code>
        )}
      </Loaded>
    </Dialog>
  );
}
