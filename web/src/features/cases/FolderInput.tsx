import { Autocomplete, type AutocompleteProps } from "@mantine/core";
import { useFolders } from "./listing";

export function FolderInput(props: AutocompleteProps) {
  const paths = useFolders()
    .data?.map(({ path }) => path)
    .filter(Boolean);
  return (
    <Autocomplete
      label="Folder"
      placeholder="None"
      data={paths}
      limit={50}
      maxLength={500}
      openOnFocus={false}
      {...props}
    />
  );
}
