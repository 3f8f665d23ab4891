import { notifications } from "@mantine/notifications";
import type { ReactNode } from "react";
import { messageOf } from "./errors";

export function toast(message: ReactNode) {
  notifications.show({ message, withBorder: true, role: "status" });
}

export function toastError(error: unknown) {
  notifications.show({ message: messageOf(error), withBorder: true, color: "red", autoClose: 8000 });
}
