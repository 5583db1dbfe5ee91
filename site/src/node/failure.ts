/** Report an uncaught error briefly. Node would print its source line: the whole minified file. */

process.on("uncaughtException", (error) => {
  console.error(error.stack ?? error);
  process.exit(1);
});
