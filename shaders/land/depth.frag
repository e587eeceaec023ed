// The land is drawn as depth alone, and shaded afterwards by land.frag.

void main() {}
