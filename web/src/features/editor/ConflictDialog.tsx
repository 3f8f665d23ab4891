import { Button, Group, Tabs, Text } from "@mantine/core";
import { Dialog } from "@/ui/Dialog";
import { Differences } from "./Differences";
import { type Draft, tidied } from "./draft";

interface Props {
  base: Draft;
  mine: Draft;
  theirs: Draft;
  onCombine: () => void;
  onDiscard: () => void;
  onClose: () => void;
}

export function ConflictDialog({ base, mine, theirs, onCombine, onDiscard, onClose }: Props) {
  return (
    <Dialog onClose={onClose} title="This case changed while you were editing it" width={820}>
      <Text c="dimmed">
        Combining takes the changes of both, for you to check and then save. Where you both rewrote a step, both
        wordings are kept. Where you both changed anything else, yours is.
      </Text>
      <Tabs defaultValue="theirs" styles={{ panel: { height: "min(340px, 44vh)", overflow: "auto", paddingTop: 16 } }}>
        <Tabs.List>
          <Tabs.Tab value="theirs">Their changes</Tabs.Tab>
          <Tabs.Tab value="mine">Your changes</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="theirs" tabIndex={0}>
          <Differences before={base} after={theirs} />
        </Tabs.Panel>
        <Tabs.Panel value="mine" tabIndex={0}>
          <Differences before={base} after={tidied(mine)} />
        </Tabs.Panel>
      </Tabs>
      <Group justify="flex-end" gap={8}>
        <Button variant="default" onClick={onDiscard}>
          Discard my changes
        </Button>
        <Button onClick={onCombine}>Combine</Button>
      </Group>
    </Dialog>
  );
}
