"""The rules of the four games. Seats count from 0 here, and from 1 in all that people see."""
