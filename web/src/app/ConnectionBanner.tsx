import { WifiOff } from "lucide-react";
import { useConnected } from "@/api/connection";
import classes from "./shell.module.css";

export function ConnectionBanner() {
  return (
    <div role="status">
      {!useConnected() && (
        <div className={classes.banner}>
          <WifiOff size={14} />
          The connection to the server is lost. Reconnecting…
        </div>
      )}
    </div>
  );
}
