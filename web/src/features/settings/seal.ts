import type { Schemas } from "@/api/client";

export type Credential = Schemas["SealCredential"];

/** Browsers offer WebCrypto only over HTTPS and on the user's own machine. */
export const canSeal = () => window.isSecureContext;

/** Returns the envelope, in base64, that only the holder of a pool's private key opens. shared/seal defines it. */
export async function seal(publicKey: string, folder: string, name: string, credential: Credential): Promise<string> {
  const { Aes256Gcm, CipherSuite, DhkemX25519HkdfSha256, HkdfSha256 } = await import("@hpke/core");
  const suite = new CipherSuite({ kem: new DhkemX25519HkdfSha256(), kdf: new HkdfSha256(), aead: new Aes256Gcm() });
  const utf8 = new TextEncoder();
  const recipientPublicKey = await suite.kem
    .deserializePublicKey(Uint8Array.from(atob(publicKey), (byte) => byte.charCodeAt(0)))
    .catch((cause) => {
      throw new Error("This browser cannot seal a credential. Use a recent Chrome, Edge, Firefox or Safari.", {
        cause,
      });
    });
  const info = utf8.encode(`testhand-credential-1/${folder}/${name}`);
  const { enc, ct } = await suite.seal({ recipientPublicKey, info }, utf8.encode(JSON.stringify(credential)));
  return btoa(
    Array.from([...new Uint8Array(enc), ...new Uint8Array(ct)], (byte) => String.fromCharCode(byte)).join(""),
  );
}
