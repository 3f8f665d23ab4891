import { Anchor, type AnchorProps, Button, type ButtonProps } from "@mantine/core";
import { createLink } from "@tanstack/react-router";
import type { Ref } from "react";

type OnLink<Props> = Props & { ref?: Ref<HTMLAnchorElement>; tabIndex?: number };

export const TextLink = createLink((props: OnLink<AnchorProps>) => <Anchor {...props} />);
export const ButtonLink = createLink((props: OnLink<ButtonProps>) => <Button component="a" {...props} />);
