/** Goes to an address of this site, or else home. The page loads anew, so that nothing of another user stays in memory. */
export function enter(next = "/") {
  const isOurs = URL.canParse(next, location.origin) && new URL(next, location.origin).origin === location.origin;
  location.replace(isOurs ? new URL(next, location.origin) : "/");
}
