"""What the website runs under Pyodide. Each public function takes and returns what JSON can hold."""
