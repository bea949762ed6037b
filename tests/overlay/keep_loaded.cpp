// Preloaded into the window, so that no library is unloaded. What only the graphics driver's
// globals point to would otherwise look leaked, and from no module that a suppression could name.

extern "C" int dlclose(void* /*library*/) { return 0; }
