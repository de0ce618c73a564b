from wikivec.cli import main

main()
