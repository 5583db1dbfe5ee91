/** Node would show a failure's line of source, and in minified code that line is the whole file. */

process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});
