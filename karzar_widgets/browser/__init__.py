"""What runs in, or is sent to, the browser under any host: the bridge, the art and the bundled libraries."""
