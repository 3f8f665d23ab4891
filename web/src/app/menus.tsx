import { Menu, UnstyledButton, useMantineColorScheme } from "@mantine/core";
import { useNavigate } from "@tanstack/react-router";
import { Check, ChevronsUpDown, CircleUser, LogOut, Monitor, Moon, Plus, Sun } from "lucide-react";
import type { Schemas } from "@/api/client";
import { useProject } from "@/api/me";
import { useSignOut } from "@/features/sign-in/signOut";
import classes from "./shell.module.css";

const tick = (on: boolean) => on && <Check size={14} role="img" aria-label="chosen" />;

export function ProjectMenu({ me }: { me: Schemas["Me"] }) {
  const { project, name } = useProject();
  const navigate = useNavigate();
  return (
    <Menu position="bottom-start" width={240}>
      <Menu.Target>
        <UnstyledButton className={classes.item} pl={6} aria-label={`Project: ${name}`}>
          <img src="/icon.svg" alt="" width={20} height={20} />
          <b className={classes.label}>{name}</b>
          <ChevronsUpDown size={14} className={classes.hint} />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" style={{ overflowY: "auto" }}>
        {me.projects.map(({ id, name }) => (
          <Menu.Item
            key={id}
            rightSection={tick(id === project)}
            onClick={() => navigate({ to: "/p/$project/cases", params: { project: id } })}
          >
            {name}
          </Menu.Item>
        ))}
        {me.administrator && (
          <>
            <Menu.Divider />
            <Menu.Item leftSection={<Plus size={15} />} onClick={() => navigate({ to: "/new-project" })}>
              New project
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

const themes = [
  { scheme: "light", label: "Light", icon: Sun },
  { scheme: "dark", label: "Dark", icon: Moon },
  { scheme: "auto", label: "As the system", icon: Monitor },
] as const;

export function UserMenu({ me }: { me: Schemas["Me"] }) {
  const navigate = useNavigate();
  // The other way of changing the theme writes a style sheet of its own.
  const { colorScheme, setColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const signOut = useSignOut();
  return (
    <Menu position="top-start" width={220}>
      <Menu.Target>
        <UnstyledButton className={classes.item} mt="auto" aria-label={`Account: ${me.name || me.email}`}>
          <CircleUser size={16} />
          <span className={classes.label}>{me.name || me.email}</span>
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>Theme</Menu.Label>
        {themes.map(({ scheme, label, icon: Icon }) => (
          <Menu.Item
            key={scheme}
            leftSection={<Icon size={15} />}
            rightSection={tick(scheme === colorScheme)}
            onClick={() => setColorScheme(scheme)}
          >
            {label}
          </Menu.Item>
        ))}
        <Menu.Divider />
        <Menu.Item leftSection={<CircleUser size={15} />} onClick={() => navigate({ to: "/account" })}>
          Your account
        </Menu.Item>
        <Menu.Item leftSection={<LogOut size={15} />} onClick={signOut}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
