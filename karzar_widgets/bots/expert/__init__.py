"""The expert of each game. It gives its grounds with each move, and the coach words them."""
