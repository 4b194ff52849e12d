from feltwatch.cli import main

main()
