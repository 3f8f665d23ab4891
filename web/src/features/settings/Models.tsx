import { NativeSelect, Text, TextInput } from "@mantine/core";
import { Sparkles } from "lucide-react";
import { useState } from "react";
import { $api, type Schemas } from "@/api/client";
import { FormDialog } from "@/ui/Dialog";
import type { Fields } from "@/ui/Form";
import { EmptyState, Loaded, Notice } from "@/ui/states";
import { useOpened } from "./opened";
import { AddButton, Flag, Item, ItemButton, List, RemoveButton, Section } from "./parts";
import classes from "./settings.module.css";

type Model = Schemas["AllowedModel"];

const providers = [
  { value: "gemini", label: "Google Gemini" },
  { value: "anthropic", label: "Anthropic Claude" },
  { value: "openai", label: "OpenAI, or a server like it" },
];

const keyVariables: Record<string, string> = {
  gemini: "GEMINI_API_KEY",
  anthropic: "ANTHROPIC_API_KEY",
  openai: "OPENAI_API_KEY",
};

const prices = ({ input_price = 0, output_price = 0 }: Model) =>
  input_price || output_price
    ? `$${input_price} in and $${output_price} out, for a million tokens`
    : "No prices, so its runs show no cost";

export function Models() {
  const { opened, open, close } = useOpened();
  const query = $api.useQuery("get", "/api/model-policy");
  const save = $api.useMutation("put", "/api/model-policy");
  const shown = query.data?.models.find(({ name }) => name === opened);
  return (
    <Section
      title="Models"
      text="Projects choose from the models allowed here. A chosen model is sent steps, and the text and pictures of pages, with secrets hidden. Its API key stays on the robots."
      action={<AddButton onClick={() => open("new")}>Allow a model</AddButton>}
    >
      <Loaded query={query}>
        {({ models }) =>
          models.length === 0 ? (
            <EmptyState
              icon={Sparkles}
              title="No model is allowed"
              text="Nothing is sent to a model. Plainly worded steps run without one, and goals such as “Buy the cheapest mug” are blocked."
            />
          ) : (
            <List label="Allowed models">
              {models.map((model) => (
                <Item key={model.name} title={model.name} text={prices(model)}>
                  <ItemButton verb="Edit" name={model.name} onClick={() => open(model.name)} />
                  <RemoveButton
                    verb="Remove"
                    name={model.name}
                    text="Projects and environments that have chosen it must choose another before they run."
                    onConfirm={() => save.mutate({ body: { models: models.filter((other) => other !== model) } })}
                  />
                </Item>
              ))}
            </List>
          )
        }
      </Loaded>
      {query.data && (shown || opened === "new") && (
        <Editor key={opened} stored={shown} all={query.data.models} onClose={close} />
      )}
    </Section>
  );
}

function Editor({ stored, all, onClose }: { stored: Model | undefined; all: Model[]; onClose: () => void }) {
  const save = $api.useMutation("put", "/api/model-policy", { meta: { inline: true }, onSuccess: onClose });
  const [provider, setProvider] = useState(stored?.name.split(":")[0] ?? "gemini");
  function submit(field: Fields) {
    const model = {
      name: stored?.name ?? [provider, field("name").trim()].filter(Boolean).join(":"),
      input_price: Number(field("input")),
      output_price: Number(field("output")),
    };
    save.mutate({ body: { models: stored ? all.map((old) => (old === stored ? model : old)) : [...all, model] } });
  }
  const price = { type: "number", min: 0, max: 1_000_000, step: "any", leftSection: "$" };
  return (
    <FormDialog
      title={stored ? `Prices of ${stored.name}` : "Allow a model"}
      action="Save"
      width={520}
      saving={save}
      onSubmit={submit}
      onClose={onClose}
    >
      {!stored && (
        <div className={classes.fields}>
          <NativeSelect
            label="Provider"
            data={providers}
            value={provider}
            onChange={({ target }) => setProvider(target.value)}
            data-autofocus
          />
          <TextInput
            name="name"
            label="Model"
            placeholder="Testhand's usual one"
            pattern="\s*\S*\s*"
            title="A name with no spaces"
          />
        </div>
      )}
      <div className={classes.fields}>
        <TextInput {...price} name="input" label="A million input tokens" defaultValue={stored?.input_price} />
        <TextInput {...price} name="output" label="A million output tokens" defaultValue={stored?.output_price} />
      </div>
      <Text c="dimmed">Prices may be left empty. They are only used to show what runs cost.</Text>
      <Notice>
        Each robot needs the key in {keyVariables[provider]}, or <Flag>{`--model-server ${provider}=URL`}</Flag> for a
        server of your own. For the built-in robot, give that to testhand serve.
      </Notice>
    </FormDialog>
  );
}
