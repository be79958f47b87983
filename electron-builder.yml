appId: app.bakeoff.desktop
productName: Bakeoff
directories:
  output: release
  buildResources: assets
# The engine is an ordinary Node process that reads suites and a native module from disk.
asar: false
# better-sqlite3 13 ships Node-API binaries, and Electron's Node needs no other.
npmRebuild: false
files:
  - assets/icon.png
  - bin/**
  - dist/**
  - fixtures/**
  - recipes/**
  - schemas/**
  - tasks/**
  - '!node_modules/better-sqlite3-node20/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
publish: null
linux:
  target: [AppImage, tar.gz]
  category: Development
win:
  target: [nsis, zip]
mac:
  target: [dmg, zip]
  category: public.app-category.developer-tools
