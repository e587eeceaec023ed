// Where this water lies at rest, in the wind's frame; metres along the view's axis; and its slope away from the eye.
in vec4 seen;

out vec4 out_seen;

void main() {
    out_seen = seen;
}
