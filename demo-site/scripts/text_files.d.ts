// The bundler gives a Java file as its text.
declare module "*.java" {
  const text: string;
  export default text;
}
