import { Button, Divider } from "@mantine/core";
import { Notice } from "@/ui/states";

const problems = new Map([
  ["expired", "That sign-in took too long, or began in another tab or browser. Try again."],
  ["denied", "The sign-in was cancelled, or your provider does not let you use Testhand."],
  ["no-access", "None of your groups has a role in Testhand. Ask an administrator to add you."],
  [
    "unverified",
    "Your email has an account here, but your provider has not verified that it is yours. Use your password.",
  ],
  ["taken", "The account with your email belongs to another person at your provider. Ask an administrator."],
  ["disabled", "Your account is disabled. Ask an administrator."],
]);

const otherwise =
  "Single sign-on did not work. Try again. If it stays so, the server's log tells an administrator why.";

export function SingleSignOn({ name, next = "/", problem }: { name: string; next?: string; problem?: string }) {
  return (
    <>
      {problem && <Notice tone="failed">{problems.get(problem) ?? otherwise}</Notice>}
      <Button component="a" href={`/api/sso/start?${new URLSearchParams({ next })}`}>
        Continue with {name}
      </Button>
      <Divider label="or with a password" styles={{ label: { color: "var(--text-dim)" } }} />
    </>
  );
}
