; Installs for the current user alone, so it needs no administrator. make-package defines VERSION, STAGE and OUTPUT.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

Name gridlens
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\gridlens"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gridlens"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "..\..\resources\desktop\gridlens.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\gridlens-window.exe"
!insertmacro MUI_PAGE_LICENSE "${STAGE}\THIRD-PARTY.txt"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro TELL_EXPLORER_OF_FILE_TYPES
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  SetOutPath "$INSTDIR"
  File /r "${STAGE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; The shortcuts start in this folder.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\gridlens.lnk" "$INSTDIR\gridlens-window.exe"
  CreateShortcut "$SMPROGRAMS\gridlens command prompt.lnk" "$SYSDIR\cmd.exe" '/k path "$INSTDIR";%PATH%'

  WriteRegStr HKCU "Software\Classes\.gridlens" "" gridlens.file
  WriteRegStr HKCU "Software\Classes\gridlens.file" "" gridlens
  WriteRegStr HKCU "Software\Classes\gridlens.file\DefaultIcon" "" "$INSTDIR\gridlens-window.exe,0"
  WriteRegStr HKCU "Software\Classes\gridlens.file\shell\open\command" "" '"$INSTDIR\gridlens-window.exe" "%1"'
  !insertmacro TELL_EXPLORER_OF_FILE_TYPES

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName gridlens
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\gridlens-window.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; The user's settings, progress and fetched compiler lie elsewhere, and stay.
Section Uninstall
  !include "${STAGE}\..\uninstall.nsh"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\gridlens.lnk"
  Delete "$SMPROGRAMS\gridlens command prompt.lnk"
  DeleteRegKey HKCU "Software\Classes\.gridlens"
  DeleteRegKey HKCU "Software\Classes\gridlens.file"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TELL_EXPLORER_OF_FILE_TYPES
SectionEnd
