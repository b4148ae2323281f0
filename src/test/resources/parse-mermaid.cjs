// Parses each picture of a JSON list on standard input with Mermaid's own bundle, and prints its number of boxes.
const fs = require("node:fs");
const vm = require("node:vm");

// Mermaid's sanitiser needs a browser. A stand-in takes its place: parsing does not depend on what it removes.
Object.assign(Function.prototype, { addHook() {}, removeHook() {}, sanitize: (text) => text });
vm.runInThisContext(fs.readFileSync(process.argv[2], "utf8"));

(async () => {
  for (const picture of JSON.parse(fs.readFileSync(0, "utf8"))) {
    try {
      await mermaid.parse(picture);
      console.log((await mermaid.mermaidAPI.getDiagramFromText(picture)).db.getVertices().size + " boxes");
    } catch (error) {
      console.error(error.message);
      console.log("refused");
    }
  }
})();
