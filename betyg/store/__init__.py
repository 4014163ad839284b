"""What is kept on disk: runs, model files and the workspace, with every migration."""
