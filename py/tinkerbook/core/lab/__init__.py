"""Labs: a typed state, a pure view, and tasks."""
