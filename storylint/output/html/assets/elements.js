// Story text reaches the page only as text nodes.
function make(name, className, ...children) {
  const element = document.createElement(name);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

// Names in backticks are set as code.
function sentence(className, text) {
  if (!text) return null;
  const parts = text.split("`");
  return make("p", className, ...(parts.length % 2 ? parts.map((part, n) => (n % 2 ? make("code", "", part) : part)) : [text]));
}
