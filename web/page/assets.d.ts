/** The bundler turns a picture into a `data:` address, and a text file into its text. */
declare module "*.svg" {
  const address: string;
  export default address;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.css";
