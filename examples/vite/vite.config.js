// With a relative base, the built game runs from any folder of any site, as it must on itch.io.
export default { base: "./" };
