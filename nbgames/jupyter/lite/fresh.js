// Runs first in a site's page. A build keeps the names of the settings, the file lists and the files, and a browser may
// trust its copies of them for days. This has it ask the host each time, which answers "not modified" if so.

{
  const plainFetch = window.fetch;
  window.fetch = (resource, options) => plainFetch(resource, { cache: "no-cache", ...options });
}
