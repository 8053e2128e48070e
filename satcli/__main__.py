from satcli.cli.main import main

main()
